#!/bin/sh
# Trains lookahead's built-in weights, and writes the same bytes again. It takes over an hour on two cores, and
# needs battlesim on the PATH.
# Weights that differ change the shots of lookahead, adaptive and robust, which then need new revisions.
set -eu
cd "$(dirname "$0")/../core/src/strategies/lookahead/weights/shipped"
train() { battlesim train --overwrite "$@"; }

# The steps of one training have a fixed total length, so most weights go through several.
train --course general --games 1M --seed 7101 --output base.json

train --course classic --start base.json --games 1M --seed 7102 --output classic.json
train --course classic --start classic.json --games 1M --seed 7110 --output classic.json
train --course classic --start classic.json --games 2M --seed 7111 --output classic.json
train --course habits --placer people --start classic.json --games 300k --seed 7107 --output habits.json
train --course classic --start classic.json --games 4M --seed 7117 --output classic.json

train --rules blind --start base.json --games 400k --seed 7103 --output blind.json

train --course apart --touch none --start base.json --games 300k --seed 7104 --output apart.json
train --course apart --touch none --start apart.json --games 600k --seed 7112 --output apart.json

train --rules flotilla --start base.json --games 80k --seed 7105 --output flotilla.json

train --rules salvo --start base.json --games 250k --seed 7106 --output salvo.json
train --rules salvo --start salvo.json --games 400k --seed 7113 --output salvo.json

train --course wider --start base.json --games 600k --seed 7108 --output general.json
train --course wider --start general.json --games 900k --seed 7114 --output general.json
train --course wider --start general.json --games 1800k --seed 7118 --output general.json

train --course heads --rules planes --games 60k --seed 7109 --output heads.json
rm base.json
