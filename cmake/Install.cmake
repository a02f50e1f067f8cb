# What `cmake --install` puts in place.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/id3)

# Libraries outside the system's folders, as in a conda environment, are then still found.
set_target_properties(id3_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS id3_cli)
install(TARGETS id3 EXPORT id3Targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/id3 TYPE INCLUDE)
install(FILES docs/id3.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES src/cli/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME id3)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY data docs examples TYPE DOC PATTERN id3.1 EXCLUDE)

install(EXPORT id3Targets NAMESPACE id3:: DESTINATION ${package_folder})
# A program that follows a release's manual builds with later ones, but for the steps in the changelog.
write_basic_package_version_file(id3ConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/id3Config.cmake.in package/id3Config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/id3Config.cmake ${PROJECT_BINARY_DIR}/id3ConfigVersion.cmake
    DESTINATION ${package_folder})
