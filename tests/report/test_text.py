import pytest

from grader.report.markup import markdown
from grader.report.prose import plain
from support import NEURON, run, write


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"$\frac{a+b}{c+d}$", "(a+b)/(c+d)"),
        (r"$\frac{a}{2h} + \frac{1}{10} + \frac{dL}{dw}$", "a/(2h) + 1/10 + dL/dw"),
        (r"$\frac{\partial L}{\partial w}$", "∂L/∂w"),
        (r"$\frac{\lambda}{2} \|w\|^2$", "(λ/2) ‖w‖²"),
        (r"$e^{-z} + x^{-1} + A^\top$", "e^(−z) + x⁻¹ + Aᵀ"),
        (r"$\gamma = 2$ and $i \ne j$", "γ = 2 and i ≠ j"),
        (r"$\hat{y} = -\ln(p)$", "ŷ = −ln(p)"),
        (r"$-y \ln p + \tanh^2 x$", "−y ln p + tanh² x"),
        (r"$z_{i+1}$, $\delta_{ij}$", "z_(i+1), δ_ij"),
        ("It costs $5 or $6, **today**; x**2 stays", "It costs $5 or $6, today; x**2 stays"),
        (
            r"Use $$K = \begin{bmatrix} 1 & -1 \\ 2 & 0 \end{bmatrix}$$ now",
            "Use\n    K = [ 1  −1]\n        [ 2   0]\nnow",
        ),
    ],
)
def test_maths_reads_well_in_a_terminal(latex, text):
    assert plain(latex) == text


def test_markdown_and_maths_cannot_carry_markup():
    page = markdown(r"<b>x</b> $\text{<script>} < \href{javascript:1}{a}$ *so* $a_1 * b_1 * c$")
    assert not any(each in page for each in ("<b>", "<script", "href="))
    assert (page.count("<em>"), page.count("<math")) == (1, 2)


@pytest.fixture
def answered(tmp_path):
    code = (
        "def weight_gradient(*a):\n    print('\\x1b[2J')\n    raise "
        "ValueError('\\x1b]0;title\\x07')"
    )
    return write(
        tmp_path, {"neuron.txt": "z: -0.2\ngradient: σ(z) - y\np: \x1b[31m", "neuron.py": code}
    )


def test_a_students_text_cannot_drive_the_terminal(answered):
    output = run(NEURON, "--dir", answered).stdout
    assert "ValueError" in output
    assert not {"\x1b", "\x07"} & set(output)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_that_is_not_utf8(answered, encoding):
    done = run("show", NEURON, env={"PYTHONIOENCODING": "ascii"})
    assert "p = sigma(wx + b)" in done.stdout
    done = run(NEURON, "--dir", answered, "--step", "z", env={"PYTHONIOENCODING": encoding})
    assert (done.returncode, done.stderr) == (0, "")
    assert "+ z" in done.stdout


def test_a_narrow_terminal(answered):
    lines = run(NEURON, "--dir", answered, env={"COLUMNS": "44"}).stdout.splitlines()
    assert [line for line in lines if len(line) > 44 and "weight_gradient(" not in line] == []
