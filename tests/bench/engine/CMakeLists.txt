fray_program(bench-engine fray::host benchmark::benchmark_main)
fray_compile_as_one(bench-engine)
target_compile_definitions(bench-engine PRIVATE FRAY_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
