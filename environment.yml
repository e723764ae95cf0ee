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
  - cadical  # The only SAT solver here, since conda-forge has no current CryptoMiniSat.
  - cli11
  - cpp-httplib
  - fmt
  - gmp
  - libarchive
  - libboost-headers
  - libiconv
  - libutf8proc
  - m4ri
  - mpfr
  - nauty
  - nlohmann_json
  - zlib
  # For the tests.
  - catch2
  - parallel
  - bzip2
  - xz
  - zstd
