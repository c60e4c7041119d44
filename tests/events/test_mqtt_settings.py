"""No mistake in `[mqtt]` shows the password."""

import traceback

import pytest

from handsup import settings
from handsup.errors import HandsUpError

START = '[mqtt]\nhost = "127.0.0.1"\nusername = "hub"\n'


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "hub.toml").write_text(text, "utf-8")
        return settings.load(tmp_path / "hub.toml")

    return load


def test_there_is_no_broker_unless_one_is_named(load, tmp_path):
    assert load("").mqtt is None
    assert load(START).mqtt.broker_port == 1883
    loaded = load(f'{START}Password = " hunter2 "\ntls = true\nca_file = "ca.pem"')
    mqtt = loaded.mqtt
    assert (mqtt.broker_port, mqtt.ca_file) == (8883, tmp_path / "ca.pem")
    assert mqtt.password.get_secret_value() == " hunter2 "
    assert "hunter2" not in f"{loaded!r} {loaded} {loaded.model_dump_json()}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{START}password = hunter2", "line 4: cannot read this line. Invalid value. Put"),
        (f'{START}password = "hunter2', "line 4"),
        (f'{START}password: "hunter2"', "key = value"),
        (f'{START}password = "hunter2\\q"', "single quotes"),
        (f"{START}password = \u201chunter2\u201d", "straight quotes"),
        (f'{START}password = "a"\npassword = "hunter2"', "given twice"),
        (f"{START}password =\nhunter2", "line 4"),
        (f"{START}hunter2", "line 4"),
        (f'{START}pasword = "hunter2"', 'Did you mean "password"?'),
        (f'{START}password = ["hunter2"]', "in quotes"),
        (f"{START}password = 20240607", "in quotes"),
        (f'{START}port = "hunter2"', '"mqtt.port" should be'),
        (f'{START}tls = "hunter2"', '"mqtt.tls" should be'),
        (f'{START}topic = "hunter2/#"', "letters, digits"),
        (f'{START}ca_file = "ca.pem"', "tls = true"),
        ('[mqtt]\nhost = "mqtt://hub:hunter2@127.0.0.1"', "keys of their own"),
        ('[mqtt]\nhost = "127.0.0.1"\npassword = "hunter2"', 'needs a "username"'),
        ('[mqtt]\npassword = "hunter2"', '"mqtt.host" is missing'),
        ('[mqqt]\npassword = "hunter2"', 'Did you mean "mqtt"?'),
        ('[[mqtt]]\npassword = "hunter2"', "keys and values"),
        ('[hub]\npassword = "hunter2"', "no key"),
        ('mqtt = {password = "hunter2", host}', "line 1"),
    ],
)
def test_a_mistake_is_named_without_the_password(load, text, words):
    with pytest.raises(HandsUpError) as refusal:
        load(text)
    assert words in str(refusal.value)
    shown = "".join(traceback.format_exception(refusal.value))
    assert "hunter2" not in shown and "20240607" not in shown
