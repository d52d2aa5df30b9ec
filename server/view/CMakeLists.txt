fray_library(view PUBLIC fray::engine fray::protocol fray::support)
