"""The variables by which tools that speak to many vendors find their keys.

They are listed by vendor, because `*_API_KEY` would also hand over the user's keys to everything else.
"""

AWS = (
    *("AWS_PROFILE", "AWS_REGION", "AWS_DEFAULT_REGION", "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"),
    *("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_BEARER_TOKEN_BEDROCK"),
    *("AWS_ROLE_ARN", "AWS_WEB_IDENTITY_TOKEN_FILE"),
)
GOOGLE_CLOUD = ("GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION", "GCLOUD_PROJECT")

_VENDORS = (
    *("AI_GATEWAY", "ALIBABA", "BASETEN", "CEREBRAS", "DEEPINFRA", "DEEPSEEK", "FIREWORKS", "GEMINI", "GOOGLE_CLOUD"),
    *("GROQ", "KIMI", "LITELLM", "META", "MINIMAX", "MISTRAL", "MOONSHOT", "NVIDIA", "OLLAMA", "OPENAI", "OPENCODE"),
    *("OPENROUTER", "QWEN", "SILICONFLOW", "TOGETHER", "XAI", "XIAOMI", "ZAI", "ZHIPU"),
)
VENDOR_KEYS = ("ANTHROPIC_*", "AZURE_OPENAI_*", "OPENAI_BASE_URL", *(f"{vendor}_*API_KEY" for vendor in _VENDORS))


def cloud_variables(configuration: str) -> tuple[str, ...]:
    """Cloud credentials open far more than a model, so they go only to a tool whose configuration names that cloud."""
    clouds = {"amazon-bedrock": AWS, "google-vertex": GOOGLE_CLOUD}
    return tuple(name for provider, names in clouds.items() if provider in configuration for name in names)
