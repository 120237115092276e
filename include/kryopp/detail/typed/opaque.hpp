#pragma once

#include <string_view>

#include <kryopp/detail/typed/holders.hpp>
#include <kryopp/opaque.hpp>

// The codecs of an `Opaque`, which are only calls.
namespace kryopp::detail {

/// What follows the class.
void read_opaque(Decoder<Stepwise>& decoder, Slot slot, const Registration& type, Opaque& value);
/// `final_class` is empty if a slot without a class has the value's own.
void write_opaque(Encoder<Stepwise>& encoder, Slot slot, std::string_view final_class, const Opaque& value);
RuntimeClass class_of_opaque(const CodecState& state, const Opaque& value);

/// A whole field, as the class file of its owner has it.
void read_opaque_field(Decoder<Stepwise>& decoder, Slot slot, const PartName& field, Opaque& value);
void write_opaque_field(Encoder<Stepwise>& encoder, Slot slot, const PartName& field, const Opaque& value);

/// For a null in a slot of this class. A zero is taken for it if the class is missing.
BodyTraits traits_for_null(const CodecState& state, std::string_view class_name);

struct OpaqueCodec {
  using body = VaryingBody;
  static constexpr DeclaredType declared{};
  static constexpr std::size_t max_unchecked_bytes = unbounded;
  static constexpr bool is_nullable = true;

  static void set_null(Opaque& value) { value = {}; }
  static RuntimeClass runtime_class(CodecState& state, const Opaque& value) {
    return class_of_opaque(state, value);
  }
  /// In a variant it takes what no earlier alternative does.
  static bool accepts(CodecState& /*state*/, const Registration& /*type*/, bool exactly) { return !exactly; }

  static void write(Encoder<Stepwise>& encoder, Slot slot, const Opaque& value) {
    write_opaque(encoder, slot, {}, value);
  }
  static void read(Decoder<Stepwise>& decoder, Slot slot, const Registration& type, Opaque& value) {
    read_opaque(decoder, slot, type, value);
  }
  KRYOPP_INLINE static bool try_write(auto& encoder, Slot slot, const Opaque& value) {
    return value.is_null() && try_write_null<VaryingBody>(encoder, slot);
  }
  KRYOPP_INLINE static bool try_read(auto& /*decoder*/, Slot /*slot*/, Opaque& /*value*/) { return false; }
};

template <FixedString class_name>
struct FinalOpaqueCodec : OpaqueCodec {
  struct body : BodyBase<body> {
    static constexpr bool is_built_in = true;
    static constexpr DeclaredType declared{
        class_name.view(), {.is_array = class_name.view().starts_with('['), .is_final = true}};

    static BodyTraits traits(const CodecState& state) { return traits_for_null(state, class_name.view()); }
    static const Registration& only_class(const CodecState& state) {
      return class_named(state, class_name.view());
    }
  };
  static constexpr DeclaredType declared = body::declared;

  static void write(Encoder<Stepwise>& encoder, Slot slot, const Opaque& value) {
    write_opaque(encoder, slot, class_name.view(), value);
  }
};

/// Its slot is *any* only where the owner's serializer gives every field a class.
template <FixedString owner, FixedString name>
struct FieldOpaqueCodec : OpaqueCodec {
  struct body : VaryingBody {
    static constexpr bool is_one_class = true;
  };
  static constexpr DeclaredType declared{{}, {.is_final = true}};
  static constexpr PartName own_field{owner.view(), name.view()};

  static void write(Encoder<Stepwise>& encoder, Slot slot, const Opaque& value) {
    write_opaque_field(encoder, slot, own_field, value);
  }
  static void read_whole_slot(Decoder<Stepwise>& decoder, Slot slot, Opaque& value) {
    read_opaque_field(decoder, slot, own_field, value);
  }
  KRYOPP_INLINE static bool try_write(auto& /*encoder*/, Slot /*slot*/, const Opaque& /*value*/) {
    return false;
  }
};

}  // namespace kryopp::detail
