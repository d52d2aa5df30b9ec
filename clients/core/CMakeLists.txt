fray_library(client PUBLIC fray::protocol PRIVATE fray::support fray_asio)
