fray_library(client PUBLIC fray::protocol PRIVATE fray::support fray_asio)

# Built only for the programs that link it.
add_subdirectory(ui EXCLUDE_FROM_ALL)
