# The compiler, the libraries and the test programs, from conda-forge. See docs/installing.md.
name: insanity
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - make
  - cmake
  - pkg-config
  - bzip2
  - cadical  # The only SAT solver here, since conda-forge has no current CryptoMiniSat.
  - cli11
  - fmt
  - gmp
  - libmicrohttpd
  - libutf8proc
  - m4ri
  - mpfr
  - nauty
  - nlohmann_json
  - xz
  - zlib
  - zstd
  # For the tests.
  - catch2
  - parallel
