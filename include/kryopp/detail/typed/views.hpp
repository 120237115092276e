#pragma once

#include <string_view>
#include <vector>

#include <kryopp/array_view.hpp>
#include <kryopp/detail/typed/containers.hpp>
#include <kryopp/detail/typed/scalars.hpp>

// Bodies that point into the input where they can, and else into memory that the reader keeps.
namespace kryopp::detail {

struct StringViewBody : StringBody {
  KRYOPP_INLINE static void write(auto& encoder, const Registration& /*type*/, std::string_view value) {
    encoder.write_string(value);
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& /*type*/,
                                 std::string_view& value) {
    TypedReadState& state = typed_state(decoder);
    value = decoder.read_text(state.text_room);
    if (state.text_room.holds(value) || !decoder.reads_in_place(state.input)) value = state.keep(value);
  }
};

template <class T>
struct ArrayViewBody : ArrayBody<std::vector<T>, Auto> {
  static_assert(kind_of<T>() != Kind::null, "kryopp: an ArrayView holds one of the JVM's primitives");

  template <class Mode>
  KRYOPP_INLINE static void write(Encoder<Mode>& encoder, const Registration& /*type*/, ArrayView<T> array) {
    encoder.write_size(array.size_, array_length);
    encoder.template write_numbers_at<T>(array.bytes_, array.size_);
    if constexpr (is_stepwise<Mode>) encoder.took_array(kind_of<T>());
  }

  template <class Mode>
  KRYOPP_INLINE static void read(Decoder<Mode>& decoder, const Registration& /*type*/, ArrayView<T>& array) {
    TypedReadState& state = typed_state(decoder);
    const std::size_t count = decoder.read_size(array_length);
    if (is_memory_image<T>(decoder.format()) && decoder.reads_in_place(state.input)) {
      array = {decoder.read_bytes(count * sizeof(T)).data(), count};
    } else {
      decoder.template require_numbers<T>(count);
      std::uint8_t* room = state.room_to_keep(count * sizeof(T));
      decoder.read_numbers(reinterpret_cast<T*>(room), count);
      array = {room, count};
    }
  }
};

}  // namespace kryopp::detail
