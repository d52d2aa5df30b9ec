fray_library(view PUBLIC fray::engine fray::protocol fray::support)
fray_compile_as_one(fray_view)
