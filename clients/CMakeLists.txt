add_subdirectory(core)
if(FRAY_CLIENTS)
  add_subdirectory(terminal)
endif()
