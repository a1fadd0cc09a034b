"""Equations as one line of text, such as `x=(-b±√(b^2-4ac))/(2a)`: from Office's own markup and MathML."""

import re

from stages.convert.office.common.markup import NOTHING, Element, attribute, child, children, local

MATH_FONT = "Cambria Math"

_ONE_TERM = re.compile(r"\d+(?:\.\d+)?|.?|\([^()]*\)", re.DOTALL)

# Each construct, with its arguments by their names (Office) or their positions (MathML).
_OFFICE = {
    "f": "{num}/{den}",
    "sSup": "{e}^{sup}",
    "sSub": "{e}_{sub}",
    "sSubSup": "{e}_{sub}^{sup}",
    "sPre": "_{sub}^{sup}{e}",
}
_MATHML = {
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "mover": "{}^{}",
    "msub": "{}_{}",
    "munder": "{}_{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
    "mroot": "{}^(1/{})",
}


def office_math(element: Element) -> str:
    name = local(element.tag)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    if name in _OFFICE:
        return re.sub(r"{(\w+)}", lambda slot: _term(_argument(element, slot[1])), _OFFICE[name])
    if name in ("d", "nary", "rad", "func", "limLow", "limUpp", "acc"):
        return _office_operator(name, element)
    separator = {"m": "; ", "mr": ", ", "eqArr": "; ", "oMathPara": "\n"}.get(name, "")
    return separator.join(filter(None, map(office_math, element)))


def _office_operator(name: str, element: Element) -> str:
    def setting(key: str, default: str) -> str:
        found = child(element, f"{name}Pr", key)
        return default if found is NOTHING else attribute(found, "val")

    body = setting("sepChr", "|").join(map(office_math, children(element, "e")))
    if name == "d":
        return setting("begChr", "(") + body + setting("endChr", ")")
    if name == "nary":
        limits = _script("_", _argument(element, "sub")) + _script("^", _argument(element, "sup"))
        return f"{setting('chr', '∫')}{limits} {body}"
    if name == "rad":
        degree = _argument(element, "deg")
        return f"{_term(body)}^(1/{degree})" if degree else f"√{_term(body)}"
    if name == "func":
        return f"{_argument(element, 'fName')} {body}"
    if name == "acc":
        return body + setting("chr", "\u0302")
    return body + _script("_" if name == "limLow" else "^", _argument(element, "lim"))


def mathml(element: Element) -> str:
    name = local(element.tag)
    if name.startswith("annotation"):
        return ""
    parts = [mathml(part) for part in element]
    if name in _MATHML and len(parts) == _MATHML[name].count("{}"):
        return _MATHML[name].format(*map(_term, parts))
    text = (element.text or "").strip() + {"mtable": "; ", "mtr": ", "}.get(name, "").join(parts)
    return f"√{_term(text)}" if name == "msqrt" else f"({text})" if name == "mfenced" else text


def _argument(element: Element, name: str) -> str:
    return office_math(child(element, name))


def _script(sign: str, text: str) -> str:
    return text and sign + _term(text)


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
