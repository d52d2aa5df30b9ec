if(FRAY_FUZZ)
  fray_program(fuzz fray::fuzz)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
