"""Keys that are known by the prefix that their issuer gives them."""

import re
from collections.abc import Iterator

from replayer.formats.secrets.words import Secret, long_words, looks_random

# Each is at least 20 characters long. In these, `#` stands for a letter or a digit.
_SHAPES = {
    "Anthropic, OpenAI, Moonshot, OpenRouter and others": r"sk-[\w-]{20,}+",
    "Groq, xAI, Perplexity, Replicate": r"(?:gsk_|xai-|pplx-|r8_)#{32,}+",
    "NVIDIA, Tavily, Pinecone, LangSmith": r"(?:nvapi-|tvly-|pcsk_|lsv2_(?:pt|sk)_)[\w-]{30,}+",
    "Hugging Face": r"(?:hf|api_org)_#{34,}+",
    "GitHub": r"gh[pousr]_#{36,}+|github_pat_\w{40,}+",
    "GitLab": r"(?:gl(?:pat|ptt|rt|dt|ft|cbt|oas|soat|imt|agent|ffct)-|GR1348941)[\w-]{20,}+",
    "Atlassian": r"AT[AC]TT3[\w=-]{50,}+",
    "AWS": r"A(?:KIA|SIA|BIA|CCA)[A-Z0-9]{16}(?![\w+/])|ABSK[\w+/]{100,}+=*",
    "Alibaba": r"LTAI#{16,20}(?![\w+/])",
    "Google": r"AIza[\w-]{35}(?![\w+/-])|(?:GOCSPX-|ya29\.|1//0(?=[\w-]{40}))[\w-]{24,}+",
    "DigitalOcean, Databricks": r"do[opr]_v1_#{64}|dapi[a-f0-9]{32}(?:-\d)?",
    "Fly.io, Heroku, Netlify": r"(?:fo1_|HRKU-|nfp_)[\w-]{36,}+|fm(?:1[ar]|2)_[\w+/]{100,}+=*",
    "Supabase, PlanetScale": r"sbp_#{40}|(?:sb_secret|pscale_(?:tkn|pw|oauth))_[\w=-]{22,}+",
    "Tailscale": r"tskey-[a-z]++-[\w-]{20,}+",
    "npm, RubyGems, Docker": r"(?:npm|rubygems)_#{36,}+|dckr_[po]at_[\w-]{24,}+",
    "PyPI, Clojars, Artifactory": r"pypi-Ag[\w-]{50,}+|(?:CLOJARS_|AKCp)#{60,}+",
    "Stripe and others": r"[sr]k_(?:live|test|prod)_#{12,}+|(?:whsec|sk)_#{32,}+",
    "Shopify, Square": r"shp(?:at|ca|pa|ss)_#{32}|sq0(?:atp|csp)-[\w-]{22,}+",
    "Slack": r"xox[abeoprs](?:\.xox[bp])?-[\w-]{20,}+|xapp-\d-[\w-]{20,}+",
    "SendGrid, Brevo": r"SG\.[\w-]{16,}+\.[\w-]{16,}+|xkeysib-[\w-]{64,}+",
    "Twilio, Mailgun": r"(?:SK|key-)[a-f0-9]{32}(?![\w+/-])",
    "Notion, Linear, Figma, Postman": r"(?:ntn|lin_api)_#{40,}+|(?:figd_|PMAK-)[\w-]{40,}+",
    "Grafana, Sentry": r"glsa_\w{40,}+|(?:glc|sntry[su])_[\w+/=]{40,}+",
    "New Relic, Dynatrace": r"NR(?:AK|II)-[\w-]{27,}+|dt0c01\.#{24}\.#{64}",
    "Vault, Doppler, Pulumi": r"hv[sbr]\.[\w-]{24,}+|(?:dp\.(?:pt|st|sa|ct)\.|pul-)#{40,}+",
    "1Password, age": r"ops_eyJ[\w+/=]{100,}+|AGE-SECRET-KEY-1#{58}",
    "JSON Web Tokens": r"eyJ[\w-]{10,500}+\.eyJ[\w-]{10,8192}+\.[\w-]{10,}+",
}
# More of a key after a dot, as opposed to a file's extension.
DOTTED_REST = r"(?=[\w.-]{7}|\.[A-Za-z]{0,5}\d)(?:\.[\w-]++)++"
_EARLY_DOT = r"(?P<early_dot>sk-[\w-]{1,19}+(?:\.[\w-]{1,200}+){1,5}+)"
_ANY_SHAPE = "|".join([*_SHAPES.values(), _EARLY_DOT]).replace("#", "[A-Za-z0-9]")
_KEY_AFTER_A_SIGN = re.compile(f"[-_.+/=]((?:{_ANY_SHAPE})(?:{DOTTED_REST})?)", re.ASCII)


def keys_in(text: str) -> Iterator[Secret]:
    for start, end in long_words(text):
        for key in _KEY_AFTER_A_SIGN.finditer(f"={text[start:end]}"):
            if not key["early_dot"] or looks_random(key[1]):
                yield Secret(start + key.start(), start + key.end() - 1, "key")
