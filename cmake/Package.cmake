# The .deb, which holds what `cmake --install` puts in place.

# Debian already has a package called id3, a tag editor that owns /usr/bin/id3 too.
set(CPACK_PACKAGE_NAME id3-tree)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS id3)
# Debian demands an address, and the project has none. Mail to this domain goes nowhere.
set(CPACK_PACKAGE_CONTACT "The id3 project <id3@id3.invalid>" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "decision tree learner that prints readable rules")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"id3 learns a decision tree or a linear model from a CSV file. It prints the
model as rules, draws it, scores new rows, and exports SQL, C and Python.

The package also holds the manual, sample data and a static C++ library.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The database of time zones, for Arrow timestamps.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS tzdata)
# Only a program that links the library needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libabsl-dev, libfmt-dev, libtbb-dev, libhwy-dev, libutf8proc-dev, zlib1g-dev, libarchive-dev, libexpat1-dev, pkg-config")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake)
include(CPack)
