#include "fray/client/detail/channel.hpp"

#include "fray/support/text.hpp"

namespace fray::client::detail {

std::int64_t Channel::send(const protocol::Request& request) {
  connection_.send(protocol::write_request(request, ++last_id_));
  return last_id_;
}

std::optional<protocol::Message> Channel::receive(Clock::time_point deadline) {
  const auto time_left = [&] { return std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()); };
  while (const auto line = connection_.receive(time_left())) {
    try {
      if (auto message = protocol::parse_message(*line)) return message;
    } catch (const std::exception&) {
      throw failure("does not speak Fray's protocol");
    }
  }
  return {};
}

ConnectionError Channel::failure(std::string_view fault) const {
  return ConnectionError("The server at " + printable(address_.text()) + ' ' + std::string(fault) + '.');
}

}  // namespace fray::client::detail
