# One .deb for each component of Install.cmake.
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_CONTACT "The Fray maintainers" CACHE STRING "The packages' maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "deterministic battle server for turn-based games")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME fray-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
  "The fray program, which hosts matches and works with packs and recordings;\nits browser client; the games that ship with it; and a systemd unit.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/packaging/debian/)

set(CPACK_DEBIAN_CLIENTS_PACKAGE_NAME fray-clients)
set(CPACK_DEBIAN_CLIENTS_DESCRIPTION "The terminal client, fray-tui, and the graphical one, fray-sdl.")
set(CPACK_DEBIAN_CLIENTS_PACKAGE_DEPENDS fonts-dejavu-core)
# They run `fray` to play a recording.
set(CPACK_DEBIAN_CLIENTS_PACKAGE_SUGGESTS fray-server)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libfray-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ client library, for bots and clients of your own.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev, libssl-dev, nlohmann-json3-dev")

include(CPack)
