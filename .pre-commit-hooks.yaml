- id: justly
  name: justly
  description: Justify the prose of Markdown and text files, in place.
  entry: justly --in-place
  language: python
  files: (?i)\.(md|markdown|txt)$
  # These end in .txt and are not prose, so justly would refuse them.
  exclude: (?i)(^|/)(CMakeLists|robots|[^/]*(requirements|constraints)[^/]*)\.txt$
