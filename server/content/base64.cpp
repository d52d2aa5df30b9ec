#include "fray/content/base64.hpp"

#include <cstdint>

#include <sodium/utils.h>

namespace fray::content {

std::string to_base64_line(std::string_view bytes) {
  std::string line(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(line.data(), line.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  line.back() = '\n';
  return line;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  const int failed = sodium_base642bin(reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size(), text.data(),
                                       text.size(), " \r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL);
  bytes.resize(failed != 0 ? 0 : size);
  return bytes;
}

}  // namespace fray::content
