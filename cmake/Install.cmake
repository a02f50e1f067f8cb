# What `cmake --install` puts in place, and the .deb that holds the same files.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/id3)

# Libraries outside the system's folders, as in a conda environment, are then still found.
set_target_properties(id3_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS id3_cli)
install(TARGETS id3 EXPORT id3Targets)
install(DIRECTORY include/id3 TYPE INCLUDE)
install(FILES docs/id3.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES src/cli/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME id3)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY data docs TYPE DOC PATTERN id3.1 EXCLUDE)

install(EXPORT id3Targets NAMESPACE id3:: DESTINATION ${package_folder})
# Every later release keeps what an earlier one offered.
write_basic_package_version_file(id3ConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/id3Config.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/id3ConfigVersion.cmake
    DESTINATION ${package_folder})

# Debian already has a package called id3, a tag editor that owns /usr/bin/id3 too.
set(CPACK_PACKAGE_NAME id3-tree)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS id3)
set(CPACK_PACKAGE_CONTACT "The id3 project")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only a program that links the library needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libtbb-dev, libhwy-dev, libutf8proc-dev, zlib1g-dev, pkg-config")
include(CPack)
