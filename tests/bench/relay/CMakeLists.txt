fray_program(bench-relay fray_asio)
