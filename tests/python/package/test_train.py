import battlesim as bs
import pytest

RULES = bs.Rules(board=6, fleet=[3, 2], salvo=2)


def test_trained_weights_play_as_their_file_does(tmp_path):
    path = tmp_path / "w.json"
    training = bs.train(rules=RULES, games=4000, output=path)
    assert training.weights == bs.Weights(path) == bs.Weights.from_json(path.read_text())
    assert training.gain_on_tuned > 0
    ways = [training.strategy, bs.Trained(path), f"lookahead:weights={path}"]
    assert len({str(bs.run([way], rules=RULES, games=200)) for way in ways}) == 1


def test_weights_from_other_rules_are_pointed_out():
    with pytest.warns(UserWarning, match="other rules"):
        bs.run("lookahead", rules=RULES, games=2)


def test_only_lookahead_takes_weights():
    weights = bs.train(rules=RULES, games=2000).weights
    with pytest.raises(bs.InputError, match="takes no"):
        bs.run([bs.Trained(weights, "hunt")], games=1)
