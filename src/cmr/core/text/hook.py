"""What the hook tells the model about the notice."""

from cmr.core.text import Text

SHOWN = Text(
    "cmr has just shown the notice to the user, word for word. Do not post it again, unless the user needs it "
    "translated into a third language. Go on with `nextStep`.",
    "cmr 刚刚已把告知原文展示给用户，不必再发一遍，除非需要为用户译成第三种语言。请按 `nextStep` 继续。",
)
TOO_LONG = Text(
    "The notice is too long for cmr to show, so the user has not seen it. Post `notice` word for word, as its own "
    "message, before you run the review.",
    "告知太长，cmr 无法直接展示，用户还没有看到。请在运行复查之前，把 `notice` 原文单独发成一条消息。",
)
