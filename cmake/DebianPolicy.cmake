# CPack runs this on the staged files, to add what Debian's policy asks of a package.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(documents ${share}/doc/${CPACK_PACKAGE_NAME})

file(MAKE_DIRECTORY ${documents})
file(RENAME ${share}/doc/id3/LICENSE ${documents}/copyright)

execute_process(COMMAND date --rfc-email --utc OUTPUT_VARIABLE now COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${documents}/changelog
"${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Release ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}")

execute_process(COMMAND gzip -9 --no-name ${documents}/changelog ${share}/man/man1/id3.1 COMMAND_ERROR_IS_FATAL ANY)
# Whatever the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
