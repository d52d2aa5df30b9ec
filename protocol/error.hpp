#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "fray/protocol/error_codes.hpp"

namespace fray::protocol {

// Why a request is refused: a code for programs, and `what()` for people.
class Error : public std::runtime_error {
 public:
  Error(std::string_view code, const std::string& message) : std::runtime_error(message), code_(code) {}

  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

}  // namespace fray::protocol
