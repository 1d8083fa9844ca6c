"""Which text counts as a secret. In these cases, what is between « and » must be masked."""

import json
import random
import re
import string

import pytest

from replayer.formats.masking import Masker
from replayer.formats.recording.model import ChatMessage
from replayer.formats.secrets.chosen_text import ChosenText


def noise(length, letters=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(letters, k=length))


ANY, HEX = noise(32), noise(32, "0123456789abcdef")
WORD = "plum" + "-tree-42"
NAMED = [
    f'api_key = "«{WORD}»"',
    f'{{"apiKey": "«{WORD}»", "model": "m"}}',
    f"curl -H 'x-api-key: «{ANY}»' localhost",
    f'curl -H "Authorization: Bearer «{WORD}»" localhost',
    f"{{'Authorization': 'Basic «{ANY}==»'}}",
    'curl -H "x-api-key: «lettersonly»" -H "Authorization: Bearer «lettersonly»" localhost',
    f"token=«{string.ascii_lowercase}»",
    f"Proxy-Authorization: «{HEX}»",
    f"send Bearer «{ANY}» along",
    "git clone https://user:«password»@host/repo",
    "postgres://ada:«p@ss:w0rd»@db:5432/x redis://:«swordfish»@cache",
    f"https://«{ANY}»@example.org/repo.git",
    f"CLIENT_SECRET=«{WORD}» DB_PASSWORD=«swordfish» GH_TOKEN=«{HEX}» ./run",
    f"export REPLAYER_TOKEN=«-{ANY}»",
    f"[default]\naws_secret_access_key = «/{ANY}+x»\n",
    f"aws configure set aws_secret_access_key «{ANY}»",
    "PGPASSWORD=«123456» psql; MYSQL_PWD=«swordfish» mysql; DB_PASS=«swordfish»",
    "A=1\nDB_PASSWORD=«a&b#1(x;y»\nB=2",
    "db:\n  password: «swordfish»\n  user: ada",
    'password = "«correct horse battery staple»"',
    f"SECRET_KEY = '«a(b&c){WORD}»'",
    f'const authToken: string = "«{WORD}»"; pwd := "«{WORD}»"',
    f"['secret' => '«{WORD}»']",
    f'os.environ["MAPS_KEY"] = "«{HEX}»"',
    f'os.getenv("API_KEY_2", "«{ANY}»")',
    f"${{DB_PASSWORD:-«{WORD}»}}",
    f"login --password «swordfish» --api-key=«{WORD}» --token «{ANY}» --verbose",
    f"/v1?key=«{ANY}»&access_token=«abcd»&page=2",
    f"/file?X-Amz-Signature=«{HEX}»&a=1",
    f"Server=db;Password=«swordfish»;AccountKey=«{ANY}==»;",
    f"//registry.example.org/:_authToken=«{HEX}»",
    f"<password>«{WORD}»</password>",
    f"- name: DB_PASSWORD\n  value: «{WORD}»",
    f"**Password:** «{WORD}»",
    f"the token is «{ANY}».",
    "CREATE ROLE ada PASSWORD '«swordfish»';",
    f"curl -H 'Cookie: «sid={HEX}; theme=dark»' localhost",
    f"curl -s -u ada:«{WORD}» localhost; mysql -u root -p«{WORD}» db",
    f"\x1b[32mDB_PASSWORD=«{WORD}»",
]
KEYS = [
    *(f"{prefix}{noise(length)}" for prefix, length in [("glpat-", 20), ("npm_", 36)]),
    *(f"{prefix}_{noise(40)}" for prefix in ("sk_live", "rk_test", "gsk", "hf", "whsec", "ntn")),
    "ASIA" + noise(16, string.ascii_uppercase),
    f"sk-{noise(24)}.{noise(12)}.{noise(30)}",
    f"sk-{noise(6)}.{noise(40)}",
    f"SG.{noise(22)}.{noise(43)}",
    f"ya29.{noise(60)}",
    f"pypi-Ag{noise(80)}",
]
ORDINARY = [
    '{"input_tokens": 1200, "max_tokens": 4096, "token_count": 88123, "token": 5}',
    "MAX_TOKENS=200000 MAX_TOKEN=4096 tokens: 12.5k, cost per token: 0.00003",
    f'{{"id": "toolu_{ANY}", "key": "{HEX}", "cache_key": "{ANY}", "key_id": "{ANY}"}}',
    f"commit {HEX}, password_hash={HEX}, public_key = '{ANY}', nextPageToken={ANY}",
    'api_key = os.environ["API_KEY"]; token = getToken(); secret = config.client_secret',
    "connect(password=password, api_key=api_key, token=args.token2, auth=auth)",
    "Client(API_KEY=API_KEY)\nself.password = password\npassword = pw\napi_key = settings.KEY",
    "interface A {\n  password: string\n  apiKey: ApiKey\n  token?: string;\n}",
    'f"Authorization: Bearer {token}" "Authorization: Bearer $TOKEN" Authorization: Bearer TOKEN',
    "GH_TOKEN=${{ secrets.GH_TOKEN }} DB_PASSWORD=$(cat file) API_KEY=<your key> API_KEY=...",
    "API_KEY=your-api-key PASSWORD=**** PASSWORD_FILE=/run/secrets/db PWD=/srv/a1 AUTH_TOKEN=",
    "postgres://ada:${PASSWORD}@db http://localhost:8080/a@b ssh://git@example.org:22/x",
    'print("password: ", typed, "again"); url = "?token=" + token + "&a"',
    '{"password": "Enter your password", "secret": "the tower is hollow", "key": "ArrowUp"}',
    "The secret: patience. The key: timing. A password is required, and the token expires.",
    "Key insight: jump first.\nSecret: nobody knows\nPassword: required\nBearer authentication",
    "  --password PASSWORD  The account's password\n  --token      Print the token",
    "--- PASS: TestJump2 (0.01s)\nbypass=route66x monkey=banana123 author: ada1815x",
    "if password == 'swordfish' or token != other: sorted(a, key=len); Token::Ident2",
    "A risk-weighted-estimate-of-the-climb, sk-learn.readthedocs.io, npm_config_registry_url",
    "fetch(url, {credentials: 'include'}); eos_token = '<|end|>'; token = 'identifier'",
]


def unnamed(masked):
    return re.sub(r"\[masked:[a-z]+\]", "■", masked)


@pytest.mark.parametrize("case", NAMED)
def test_a_credential_is_masked_whole_in_any_syntax_and_within_json(case):
    text, expected = re.sub("[«»]", "", case), re.sub("«.*?»", "■", case)
    masked = Masker(()).text(text)
    assert unnamed(masked) == expected
    assert Masker(()).text(masked) == masked
    escaped = Masker(()).text(json.dumps(text))
    assert unnamed(json.loads(escaped)) == expected


@pytest.mark.parametrize("key", KEYS)
def test_a_key_is_known_by_its_prefix(key):
    masker = Masker(())
    assert masker.text(f"Use {key}. See {key}.txt").startswith("Use [masked:key]. See [masked:key]")
    assert masker.text(f"PASSWORD={key}") == "PASSWORD=[masked:key]"


def test_a_key_that_was_stored_half_masked_is_masked_whole():
    assert Masker(()).text(f"[masked:key].{ANY}.{HEX}, [masked:key].log") == (
        "[masked:key], [masked:key].log"
    )


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_left_alone(text):
    assert Masker(()).text(text) == text
    assert Masker(()).text(json.dumps(text)) == json.dumps(text)


def test_decoded_json_is_masked_by_name():
    def arguments(secret):
        return {
            "headers": {"Authorization": f"Bearer {secret}", "X-Api-Key": secret},
            "env": [{"name": "DB_PASSWORD", "value": secret}],
            "command": ["login", "--password", secret, "--user", "ada"],
            "max_tokens": "4096",
        }

    assert unnamed(repr(Masker(()).json(arguments(WORD)))) == repr(arguments("■"))


def test_chosen_text_is_masked_in_any_case_and_escaping_but_not_within_masks():
    masker = Masker((), [ChosenText.of('Zoë "Z" Ng'), ChosenText.of("mask")])
    text = r'ZOË "z" NG, Zo\u00eb \"Z\" Ng, Zo%C3%AB%20%22Z%22%20Ng, Zoë "Y" Ng, a mask'
    masked = masker.text(text)
    assert unnamed(masked) == '■, ■, ■, Zoë "Y" Ng, a ■'
    assert masker.text(masked) == masked


def test_chosen_text_leaves_the_fields_of_a_record_alone():
    masker = Masker((), [ChosenText.of("name")])
    masked = masker.record(ChatMessage(1, "p", "Pip", "my name"), ChatMessage)
    assert masked == ChatMessage(1, "p", "Pip", "my [masked:text]")
