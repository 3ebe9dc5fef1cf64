"""Raised digits, symbol fonts and equations, written as plain text that means the same."""

import re
from typing import Any

_NOTE_MARK = re.compile(r"\[.{1,20}\]|[\d,–*†]{1,5}")
_ANNOTATED = re.compile(r"(?:(?!sin|cos|tan)[a-z]{3}|[a-z]{4}|[.,;:?!”’\" ])\Z")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
# Where Adobe's Symbol font differs from ASCII, less the pieces of large brackets.
_SYMBOL = {
    **dict(enumerate("≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x40)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA0)),
    **dict(enumerate("∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", 0xC7)),
    0x22: "∀",
    0x24: "∃",
    0x2D: "−",
    0xE5: "∑",
    0xF2: "∫",
}


def superscript(words: str, before: str) -> str:
    """Raised words as plain text: nothing for a note's number, and raised digits for a power."""
    if _NOTE_MARK.fullmatch(words) and (words[0] == "[" or _ANNOTATED.search(before[-4:])):
        return ""
    return _power(words) if words.lstrip("-−–").isdigit() or before[-1:].isdigit() else words


def from_symbol_font(words: str) -> str:
    """What text set in the Symbol font shows: "≥" for "³", or for its private code U+F0B3."""
    codes = (ord(each) - 0xF000 * ("\uf020" <= each <= "\uf0ff") for each in words)
    return "".join(_SYMBOL.get(code, chr(code)) for code in codes)


def equation(element: Any) -> str:
    """An equation on one line, from MathML or from Word's markup: "(a+b)/2", "x²"."""
    name = str(element.tag).rpartition("}")[2].rpartition(":")[2]
    if name.startswith("annotation") or name in ("del", "mphantom") or name.endswith("Pr"):
        return ""
    children = [child for child in element if not str(child.tag).endswith("Pr")]
    parts = [equation(child) for child in children]
    settings = {
        mark.tag.rpartition("}")[2]: next(iter(mark.attrib.values()), "")
        for child in element
        if str(child.tag).endswith("Pr")
        for mark in child
    }
    match name, parts:
        case "f" | "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "sSup" | "msup", [base, power]:
            return base + _power(power)
        case "sSub" | "msub", [base, index]:
            return f"{base}_{_grouped(index)}"
        case "sSubSup" | "msubsup", [base, index, power]:
            return f"{base}_{_grouped(index)}{_power(power)}"
        case ("rad", [degree, base]) | ("mroot", [base, degree]):
            return f"{degree.translate(_RAISED)}√{_grouped(base)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "d" | "mfenced", _:
            return settings.get("begChr", "(") + ",".join(parts) + settings.get("endChr", ")")
        case "nary", [low, high, base]:
            limits = f"_{_grouped(low)}" * bool(low) + _power(high) * bool(high)
            return f"{settings.get('chr', '∫')}{limits} {base}"
    words = element.text or ""
    return "".join(parts) if parts else words if name in ("t", "mtext") else words.strip()


def _power(words: str) -> str:
    """Otherwise a million would read as 106."""
    if words.lstrip("-−–+").isdigit():
        return words.translate(_RAISED)
    return words if words in ("st", "nd", "rd", "th", "°", "") else f"^{_grouped(words)}"


def _grouped(words: str) -> str:
    return words if re.fullmatch(r"[\w.]*|\([^()]*\)", words) else f"({words})"
