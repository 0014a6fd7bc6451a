"""A named header is checked in the builds that it has a bearing on, and in no others."""

import pytest
from marked_kernels import described, lint_files


def stage(name, frees="true"):
    return f"""
template <class Policy> class {name} {{
public:
    __aicore__ inline void Process(TPipe& pipe)
    {{
        pipe.InitBuffer(rows, 1, 256);
        for (int round = 0; round < 3; ++round) {{
            LocalTensor<half> row = rows.template AllocTensor<half>();
            if constexpr ({frees}) {{ rows.FreeTensor(row); }}
        }}
    }}
    TQue<TPosition::VECIN, 1> rows;
}};
"""


def entry(includes='#include "named.h"', first="Sound<int>().Process(pipe);", second="Leaky<int>"):
    return f"""
{includes}
#include "leaky.h"
__global__ __aicore__ void kernel()
{{
    TPipe pipe;
    if (TILING_KEY_IS(1)) {{
        {first}
    }} else if (TILING_KEY_IS(2)) {{
        {second} op;
        op.Process(pipe);
    }}
}}
"""


def found(folder, files, options="--only named.h"):
    report = lint_files(folder, files, f"--platform a2 {options}")
    return {(path, rule) for path, _, _, rule in described(folder, report)}


LEAK = {("leaky.h", "queue-misuse")}
APART = {"named.h": stage("Sound"), "leaky.h": stage("Leaky", "false"), "kernel.cpp": entry()}
BEARING = {
    "constant": {
        "named.h": stage("Sound") + "constexpr bool FREES = false;",
        "leaky.h": stage("Leaky", "FREES"),
    },
    "macro": {"named.h": stage("Sound") + "#define FREES false\n", "leaky.h": stage("Leaky", "FREES")},
    "directive": {
        "named.h": stage("Sound") + "#define KEEPS\n",
        "leaky.h": "#ifdef KEEPS" + stage("Leaky", "false") + "#endif\n",
    },
    "template argument": {
        "named.h": stage("Sound") + "struct Keeping { static constexpr bool FREES = false; };",
        "leaky.h": stage("Leaky", "Policy::FREES"),
        "kernel.cpp": entry(second="Leaky<Keeping>"),
    },
    "alias": {
        "named.h": stage("Sound") + "template <class> class Leaky;\nusing Chosen = Leaky<int>;",
        "kernel.cpp": entry(second="Chosen"),
    },
    "later stage": {
        "kernel.cpp": entry(first="Leaky<char>().Process(pipe); Sound<int>().Process(pipe);"),
    },
    "included in a namespace": {
        "named.h": "constexpr bool FREES = false;",
        "leaky.h": 'namespace parts {\n#include "named.h"\n}\n' + stage("Leaky", "parts::FREES"),
        "kernel.cpp": entry(includes="", first=""),
    },
}


def test_another_class_of_the_kernel_is_left_out(tmp_path):
    assert found(tmp_path, APART) == set()
    assert found(tmp_path, APART, "--only named.h --only kernel.cpp") == LEAK


@pytest.mark.parametrize("changes", BEARING.values(), ids=BEARING)
def test_a_build_that_the_header_bears_on_is_checked(changes, tmp_path):
    assert found(tmp_path, APART | changes) == LEAK


def test_a_finding_comes_from_a_run_of_the_whole_kernel(tmp_path):
    files = APART | {"named.h": stage("Sound", "false")}
    assert found(tmp_path, files) == found(tmp_path, files, "") == LEAK | {("named.h", "queue-misuse")}
