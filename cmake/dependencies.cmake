# What the library links. The installed package reads this file too.
find_package(Threads REQUIRED)
find_package(cryptominisat5 REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(INSANITY_PACKAGES REQUIRED IMPORTED_TARGET GLOBAL m4ri mpfr gmpxx zlib nauty)

set(INSANITY_LIBRARIES Threads::Threads cryptominisat5 fmt::fmt PkgConfig::INSANITY_PACKAGES)
