# Each process loads the model, so one process takes all the files.
- id: corrigo
  name: corrigo
  description: Check spelling and grammar in documents and code comments.
  entry: corrigo check --skip-unknown
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true
  minimum_pre_commit_version: 3.2.0

- id: corrigo-fix
  name: corrigo fix
  description: Apply the spelling and grammar fixes that are nearly certain.
  entry: corrigo fix --skip-unknown
  language: python
  types: [text]
  stages: [pre-commit, manual]
  require_serial: true
  minimum_pre_commit_version: 3.2.0

- id: corrigo-commit-message
  name: corrigo (commit message)
  description: Check spelling and grammar in the commit message.
  entry: corrigo check --format git-commit
  language: python
  stages: [commit-msg]
