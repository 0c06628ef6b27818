#!/bin/sh
# The commands that trained lookahead's built-in weights. They take about 25 minutes on two cores, and
# need battlesim on the PATH. Training has changed since, so they do not give the same bytes again.
# Weights that differ change lookahead's shots, and so need a new revision.
set -eu
cd "$(dirname "$0")/../core/src/strategies/lookahead/weights/shipped"

battlesim train --course general --games 600k --seed 7101 --overwrite --output base.json
battlesim train --course classic --start base.json --games 700k --seed 7102 --overwrite --output classic.json
battlesim train --rules blind --start base.json --games 150k --seed 7103 --overwrite --output blind.json
battlesim train --course apart --touch none --start base.json --games 250k --seed 7104 --overwrite --output apart.json
battlesim train --rules flotilla --start base.json --games 60k --seed 7105 --overwrite --output flotilla.json
battlesim train --rules salvo --start base.json --games 150k --seed 7106 --overwrite --output salvo.json
battlesim train --course habits --placer people --start classic.json --games 200k --seed 7107 --overwrite --output habits.json
battlesim train --course wider --start base.json --games 500k --seed 7108 --overwrite --output general.json
battlesim train --course heads --rules planes --games 60k --seed 7109 --overwrite --output heads.json
rm base.json
