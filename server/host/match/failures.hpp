#pragma once

#include <exception>

#include "fray/protocol/error.hpp"

// What a client is told when a stored match cannot be had. The details are for the log.
namespace fray::host {

protocol::Error no_such_match(std::string_view id);

inline protocol::Error unreadable_store() {
  return {protocol::code::unavailable, "the server cannot read its store just now"};
}

protocol::Error explain(std::string_view match, const std::exception_ptr& failure);

}  // namespace fray::host
