include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

function(fray_install_manual program component)
  install(CODE "
    include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManualPages.cmake]])
    set(folder [[${PROJECT_BINARY_DIR}/man/${program}]])
    file(REMOVE_RECURSE \"\${folder}\")
    fray_write_manual([[$<TARGET_FILE:${program}>]] ${PROJECT_VERSION} \"\${folder}\")"
    COMPONENT ${component})
  install(DIRECTORY ${PROJECT_BINARY_DIR}/man/${program}/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

if(FRAY_SERVER)
  # Not the variables of GNUInstallDirs: the program finds its packs in ../share/fray/packs.
  install(TARGETS fray DESTINATION bin COMPONENT server)
  fray_install_manual(fray server)
  install(DIRECTORY server/packs docs/schemas docs/lua DESTINATION share/fray COMPONENT server)
  install(FILES protocol/openapi.json protocol/phrases.json protocol/wire.schema.json
    DESTINATION share/fray/schemas COMPONENT server)
  install(FILES packaging/fray.service DESTINATION lib/systemd/system COMPONENT server)
  if(FRAY_WEB)
    # A slim Debian image keeps only the documents of this name.
    install(FILES ${PROJECT_BINARY_DIR}/server/page/files/licenses.txt
      DESTINATION share/doc/fray-server RENAME copyright COMPONENT server)
  endif()
endif()

if(FRAY_CLIENTS)
  install(TARGETS fray-tui fray-sdl DESTINATION bin COMPONENT clients)
  fray_install_manual(fray-tui clients)
  fray_install_manual(fray-sdl clients)
endif()

# An installed header is a promise, so these are only what a bot needs, and what they include.
set(client_headers client connection geometry match model recordings)
set(protocol_headers action address entity error error_codes events lobby lobby_requests message_kinds messages
  request_kinds requests state watch_requests)
foreach(library IN ITEMS client protocol)
  get_target_property(folder fray_${library} SOURCE_DIR)
  foreach(header IN LISTS ${library}_headers)
    install(FILES ${folder}/${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/fray/${library} COMPONENT library)
  endforeach()
endforeach()

# The last two are inside the first two, but static libraries do not hide that.
foreach(library IN ITEMS client protocol support asio)
  set_target_properties(fray_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS fray_${library} EXPORT FrayTargets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Fray)
install(EXPORT FrayTargets NAMESPACE fray:: DESTINATION ${config_folder} COMPONENT library)
write_basic_package_version_file(FrayConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/FrayConfig.cmake ${PROJECT_BINARY_DIR}/FrayConfigVersion.cmake
  DESTINATION ${config_folder} COMPONENT library)
