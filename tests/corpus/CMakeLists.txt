add_subdirectory(record)
add_subdirectory(verify)
