"""What stands in place of a secret. The keys are the types that reports and the library give."""

from cmr.core.text import Text

PLACEHOLDER = Text("[REDACTED:{type}]", "[已遮盖：{type}]")

SECRET_TYPES = {
    "anthropic-key": Text("anthropic-key", "Anthropic 密钥"),
    "api-key": Text("api-key", "API 密钥"),
    "aws-key": Text("aws-key", "AWS 密钥"),
    "github-token": Text("github-token", "GitHub 令牌"),
    "gitlab-token": Text("gitlab-token", "GitLab 令牌"),
    "google-key": Text("google-key", "Google 密钥"),
    "jwt": Text("jwt", "JWT"),
    "password": Text("password", "密码"),
    "private-key": Text("private-key", "私钥"),
    "secret": Text("secret", "密钥"),
    "slack-token": Text("slack-token", "Slack 令牌"),
    "stripe-key": Text("stripe-key", "Stripe 密钥"),
    "token": Text("token", "令牌"),
    "url-password": Text("url-password", "网址中的密码"),
}
