foreach(layer unicode engine script content view bots replay simulate store host net backend load page cli)
  add_subdirectory(${layer})
endforeach()

# `fray serve` looks for the shipped packs beside itself, in ../share/fray/packs.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fray)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/packs ${PROJECT_BINARY_DIR}/share/fray/packs SYMBOLIC)
