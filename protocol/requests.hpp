#pragma once

#include <cstdint>
#include <string>

#include "fray/protocol/error.hpp"
#include "fray/protocol/request_kinds.hpp"

// What a client sends.
namespace fray::protocol {

// One line, with its line end.
std::string write_request(const Request& request, std::int64_t id);

}  // namespace fray::protocol
