find_package(Threads REQUIRED)
find_package(cryptominisat5 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(INSANITY_NUMERIC REQUIRED IMPORTED_TARGET m4ri mpfr gmpxx)

set(INSANITY_LIBRARIES Threads::Threads cryptominisat5 fmt::fmt PkgConfig::INSANITY_NUMERIC)
