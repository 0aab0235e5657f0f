- id: justly
  name: justly
  description: Justify the prose of Markdown and text files, in place.
  entry: justly --in-place
  language: python
  files: (?i)\.(md|markdown|txt)$
  # These end in .txt and are not prose, so justly would refuse them.
  exclude: |
    (?ix)(^|/)(
        [^/]*(requirements|constraints)[^/]*
      | (requirements|constraints|[^/]*\.(egg|dist)-info)/[^/]*
      | CMakeLists | CMakeCache | conanfile | meson_options | compile_flags
      | robots | ads | runtime | apt | packages
    )\.(txt|in)$
