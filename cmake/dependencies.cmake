find_package(Threads REQUIRED)
find_package(cryptominisat5 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(INSANITY_PACKAGES REQUIRED IMPORTED_TARGET m4ri mpfr gmpxx zlib)

set(INSANITY_LIBRARIES Threads::Threads cryptominisat5 fmt::fmt PkgConfig::INSANITY_PACKAGES)
