# The module and the command of the Python package, when pip builds it through scikit-build-core.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

file(GLOB python_sources CONFIGURE_DEPENDS src/python/*.cpp)
# NOMINSIZE, or the library would run this module's smaller and slower copies of inline functions.
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${python_sources})
# The project's warnings are not for nanobind's own sources, which that call adds as a library.
get_target_property(nanobind_library _core LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX ^nanobind)
target_compile_options(${nanobind_library} PRIVATE -w)
target_link_libraries(_core PRIVATE id3 id3_internals)
# Another module in the process may have its own fmt or Eigen, so the library's copies stay private.
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(_core PROPERTIES UNITY_BUILD ${ID3_UNITY_BUILD})

# Libraries outside the system's folders, as in a conda environment, are then still found.
set_target_properties(_core id3_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _core DESTINATION id3_rules)
install(TARGETS id3_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
