# The libraries that id3 links to. id3Config.cmake finds the same ones for a user of the installed library.
find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibArchive REQUIRED)
find_package(EXPAT MODULE REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(id3_highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(id3_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

set(ID3_LINKED_LIBRARIES absl::time fmt::fmt TBB::tbb Iconv::Iconv ZLIB::ZLIB LibArchive::LibArchive EXPAT::EXPAT
    PkgConfig::id3_highway PkgConfig::id3_utf8proc)

# Apache Arrow's reader is optional, since Debian 12 has none.
find_package(Parquet CONFIG QUIET)
if(Parquet_VERSION VERSION_LESS 21)
    set(Parquet_FOUND FALSE)
endif()
if(Parquet_FOUND)
    list(APPEND ID3_LINKED_LIBRARIES Parquet::parquet_shared)
endif()
