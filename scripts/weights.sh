#!/bin/sh
# Trains the weights that lookahead ships with, to the same bytes, in about 20 minutes on two cores.
# Needs battlesim on the PATH. Weights that differ change its shots, and so need a new revision.
set -eu
cd "$(dirname "$0")/../src/strategies/lookahead/weights/shipped"

battlesim train --course general --games 600k --seed 7101 --output general.json
battlesim train --course classic --start general.json --games 700k --seed 7102 --output classic.json
battlesim train --rules blind --start general.json --games 150k --seed 7103 --output blind.json
battlesim train --course apart --touch none --start general.json --games 250k --seed 7104 --output apart.json
battlesim train --rules flotilla --start general.json --games 60k --seed 7105 --output flotilla.json
battlesim train --rules salvo --start general.json --games 150k --seed 7106 --output salvo.json
battlesim train --course habits --placer people --start classic.json --games 200k --seed 7107 --output habits.json
