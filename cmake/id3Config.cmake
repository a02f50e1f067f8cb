# A program that links the static library needs what it links to, as Dependencies.cmake lists it.
# Only find_package(id3) itself says whether one that is absent is an error, or worth a word.
include(CMakeFindDependencyMacro)

# FindIconv reports its first look even under QUIET, so that look is taken here, in silence, and cached.
function(_id3_look_for_iconv)
    set(CMAKE_MESSAGE_LOG_LEVEL NOTICE)
    find_package(Iconv QUIET)
endfunction()
_id3_look_for_iconv()

find_dependency(absl)
find_dependency(fmt)
find_dependency(TBB)
find_dependency(Iconv)
find_dependency(ZLIB)
find_dependency(PkgConfig)

# What find_dependency does, for a module of pkg-config.
macro(_id3_find_module prefix module)
    pkg_check_modules(${prefix} QUIET IMPORTED_TARGET ${module})
    if(NOT ${prefix}_FOUND)
        set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "id3 needs ${module}, which pkg-config could not find.")
        set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
        return()
    endif()
endmacro()
_id3_find_module(id3_highway libhwy)
_id3_find_module(id3_utf8proc libutf8proc)

include("${CMAKE_CURRENT_LIST_DIR}/id3Targets.cmake")
