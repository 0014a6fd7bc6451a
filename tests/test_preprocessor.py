"""The preprocessor gives the same tokens as gcc."""

import re
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ascend_lint.syntax.preprocessor import Preprocessor
from ascend_lint.syntax.source import SourceFile

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")

# The linter blanks the insides of strings, so they are not compared.
STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
TOKEN = re.compile(r"\w+|\S")

HARD_CASES = {
    "self reference": "#define a a b\n#define b a b\na b",
    "painted name is not expanded later": "#define f(x) x f\n#define id(x) x\nid(f(1))(2)",
    "rescanning takes following tokens": "#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)",
    "name without arguments": "#define f(x) [x]\nf + f\n(1) f",
    "space before the parameters": "#define f (x) x\nf(1)",
    "arguments expand before use": "#define one 1\n#define cat(a,b) a##b\n#define x(a,b) cat(a,b)\n"
    "cat(one,one) x(one,one)",
    "pasting makes a macro": "#define ab 7\n#define cat(a,b) a ## b\ncat(a,b) cat(a,) cat(,b) cat(,)",
    "placemarkers": "#define t(x,y,z) x ## y ## z\nt(1,2,3) t(,4,5) t(6,,7) t(8,9,) t(,,) t(,1,)",
    "stringizing": '#define s(x) #x x\n#define v 3\ns(v) s("a,b") s()',
    "commas": "#define first(a,...) a\nfirst((1,2),3) first(T<1,2>) first({1,2})",
    "variadic": "#define f(a,...) g(a,__VA_ARGS__)\n#define n(rest...) [rest]\nf(1,2,3) f(1,) n(4,5)",
    "comma elision": "#define f(a,...) g(a, ##__VA_ARGS__)\nf(1) f(1,2)",
    "va_opt": "#define f(a,...) g(a __VA_OPT__(,) __VA_ARGS__)\nf(1) f(1,2)",
    "counting arguments": "#define nth(a,b,c,n,...) n\n#define count(...) nth(__VA_ARGS__,3,2,1)\n"
    "count(x) count(x,y,z)",
    "deferred call": "#define none()\n#define defer(f) f none()\n#define again(x) x\n#define a() 1\n"
    "defer(a)() again(defer(a)())",
    "opening parenthesis from a macro": "#define f(x) [x]\n#define open f(\nopen 1)",
    "redefinition": "#define a 1\na\n#undef a\na\n#define a 2\na",
    "splices": "#define a(x) \\\n x \\\n + x\na(\n1\n) // a \\\n a(2)\nend",
    "comments": '#define a/**/1\n/*\n#define b 2\n*/ a b "/*" a "*/"\n/**/ # /**/ define c 3\nc',
    "conditional inside arguments": "#define f(a,b) b a\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)",
    "skipped arms": "#if 0\n#if 1/0\n#error no\n#else\na\n#endif\n#elif 1\nb\n#elif 1\nc\n#else\nd\n#endif",
    "defined": "#define a\n#define has defined(a)\n#if defined a && !defined(b) && has\nyes\n#endif",
    "short circuit": "#if 1 || 1/0\na\n#endif\n#if 0 ? 1/0 : 2\nb\n#endif",
    "signed division": "#if -7/2 == -3 && -7%2 == -1\nyes\n#endif",
    "literals": "#if 010 == 8 && 0x1fUL == 31 && 0b11 == 3 && 1'000 == 1000 && 'A' == 65\nyes\n#endif",
    "word operators": "#if true and not false or 0\nyes\n#endif",
    "suffix of a number": "#define UL 1\n#define e 2\n3UL 1e UL",
    "null directive and pragma": "#\n#pragma unroll\na",
}


class NoHeaders:
    def include(self, name, includer, root):
        return None

    def is_defined_by_build(self, name, lookup):
        return True

    def is_provided(self, name):
        return False


def words(text):
    return TOKEN.findall(STRING.sub('""', text))


def ours(text):
    result = Preprocessor(NoHeaders(), lambda _: False).run(SourceFile("test.cpp", text), {}, lambda _: 0)
    return words(" ".join(piece.text for piece in result.pieces))


def gccs(text):
    # C mode needs no g++; these flags give it the few things that C++ adds to the preprocessor.
    words_of_cpp = ["-Dtrue=1", "-Dfalse=0", "-Dand=&&", "-Dor=||", "-Dnot=!"]
    command = ["gcc", "-E", "-P", "-w", "-undef", "-std=gnu2x", *words_of_cpp, "-x", "c", "-"]
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return words(re.sub(r"#pragma.*", "", output))


@pytest.mark.parametrize("text", HARD_CASES.values(), ids=HARD_CASES)
def test_hard_case(text):
    assert ours(text + "\n") == gccs(text + "\n")


def code(*names):
    """Balanced tokens in which `F` always has one argument and `G` two."""
    return st.recursive(
        st.sampled_from(["A", "B", "C", "p", "1", "+", "", *names]),
        lambda inner: (
            st.builds("{} {}".format, inner, inner)
            | st.builds("F({})".format, inner)
            | st.builds("G({}, {})".format, inner, inner)
            | st.builds("V({}, {})".format, inner, inner)
            | st.builds("[({})]".format, inner)
        ),
        max_leaves=4,
    )


DEFINITIONS = "#define A {}\n#define B {}\n#define F(x) {}\n#define G(x, y) {}\n#define V(...) {}\n"
MACROS = st.builds(
    (DEFINITIONS + "{}\n#undef B\n{}\n").format,
    code(),
    code(),
    code("x", "#x"),
    code("x", "y"),
    code("[(__VA_ARGS__)]"),
    code(),
    code(),
)
OPERATORS = st.sampled_from(["+", "-", "*", "<", "<=", "==", "!=", "&", "|", "^", "&&", "||"])
CONDITIONS = st.recursive(
    st.sampled_from(["0", "1", "2", "7", "A", "UNSET", "defined(A)", "defined UNSET", "TWICE(3)"]),
    lambda inner: (
        st.builds("{} {} {}".format, inner, OPERATORS, inner)
        | st.builds("{}({})".format, st.sampled_from(["", "!", "-", "~"]), inner)
        | st.builds("{} {} 3".format, inner, st.sampled_from(["/", "%"]))
        | st.builds("{} ? {} : {}".format, inner, inner, inner)
    ),
    max_leaves=8,
)
seeded = settings(max_examples=100, derandomize=True, database=None, deadline=None)


@seeded
@given(MACROS)
def test_generated_macros(text):
    assert ours(text) == gccs(text)


@seeded
@given(st.lists(CONDITIONS, min_size=1, max_size=4))
def test_generated_conditions(conditions):
    arms = "".join(f"#if {each}\nyes\n#elif ({each}) + 1\nnext\n#endif\n" for each in conditions)
    text = "#define A 1 + 2\n#define TWICE(x) x * 2\n" + arms
    assert ours(text) == gccs(text)
