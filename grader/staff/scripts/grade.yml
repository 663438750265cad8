# Copy this to .github/workflows/ in the students' template repository.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with: {path: submission, persist-credentials: false}
      - uses: actions/checkout@v4
        with: {repository: "@REPOSITORY@", path: autograder, persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.13"}
      - run: python -m pip install -r requirements.txt
        working-directory: autograder
      - run: python -m grader ci github --course course --dir ../submission @OPTIONS@
        working-directory: autograder
