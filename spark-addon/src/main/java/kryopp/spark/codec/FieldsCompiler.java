package kryopp.spark.codec;

import static org.apache.xbean.asm9.Opcodes.AALOAD;
import static org.apache.xbean.asm9.Opcodes.ACC_FINAL;
import static org.apache.xbean.asm9.Opcodes.ACC_PUBLIC;
import static org.apache.xbean.asm9.Opcodes.ACC_STATIC;
import static org.apache.xbean.asm9.Opcodes.POP;
import static org.apache.xbean.asm9.Opcodes.POP2;
import static org.apache.xbean.asm9.Opcodes.V1_8;

import com.esotericsoftware.kryo.util.UnsafeUtil;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Label;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.commons.GeneratorAdapter;
import org.apache.xbean.asm9.commons.Method;

/**
 * Generates straight-line code for a list of fields, with the ASM that Spark ships. The code
 * reaches fields by their offsets, as Kryo does, so it names none of the job's classes and is
 * shared by all of them that have the same layout.
 */
final class FieldsCompiler {
  private static final Map<String, Class<?>> BY_LAYOUT = new ConcurrentHashMap<>();

  private static final Type SELF = Type.getObjectType("kryopp/spark/codec/GeneratedCodec");
  private static final Type BASE = Type.getType(FieldsCodec.class);
  private static final Type CODEC = Type.getType(Codec.class);
  private static final Type ENCODER = Type.getType(Encoder.class);
  private static final Type DECODER = Type.getType(Decoder.class);
  private static final Type SLOT = Type.getType(Slot.class);
  private static final Type INSTANTIATOR = Type.getType(Instantiator.class);
  private static final Type UNSAFE = Type.getObjectType("sun/misc/Unsafe");
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type CLASS = Type.getType(Class.class);
  private static final Type VOID = Type.VOID_TYPE;

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final List<FieldStep> steps;
  private GeneratorAdapter code;

  private FieldsCompiler(List<FieldStep> steps) {
    this.steps = steps;
  }

  static FieldsCodec newCodec(List<FieldStep> steps) {
    Class<?> compiled =
        BY_LAYOUT.computeIfAbsent(
            steps.toString(), unused -> new Loader().define(new FieldsCompiler(steps).compile()));
    try {
      return (FieldsCodec) compiled.getConstructor().newInstance();
    } catch (ReflectiveOperationException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static final class Loader extends ClassLoader {
    Loader() {
      super(FieldsCompiler.class.getClassLoader());
    }

    Class<?> define(byte[] bytes) {
      return defineClass(SELF.getClassName(), bytes, 0, bytes.length);
    }
  }

  private byte[] compile() {
    writer.visit(
        V1_8, ACC_PUBLIC | ACC_FINAL, SELF.getInternalName(), null, BASE.getInternalName(), null);
    writer.visitField(ACC_STATIC | ACC_FINAL, "UNSAFE", UNSAFE.getDescriptor(), null, null);

    begin(ACC_STATIC, new Method("<clinit>", "()V"));
    code.invokeStatic(Type.getType(UnsafeUtil.class), method(UNSAFE, "unsafe"));
    code.putStatic(SELF, "UNSAFE", UNSAFE);
    end();

    begin(ACC_PUBLIC, method(VOID, "<init>"));
    code.loadThis();
    code.invokeConstructor(BASE, method(VOID, "<init>"));
    end();

    compileWrite();
    compileRead();
    compileSkip();
    writer.visitEnd();
    return writer.toByteArray();
  }

  private void compileWrite() {
    begin(ACC_PUBLIC, method(VOID, "write", ENCODER, OBJECT));
    int value = code.newLocal(OBJECT);
    int codec = code.newLocal(CODEC);
    nest(ENCODER, "enter");
    for (int index = 0; index < steps.size(); index++) {
      FieldStep step = steps.get(index);
      if (!step.isSlot()) {
        code.loadArg(0);
        getField(step);
        code.invokeVirtual(ENCODER, method(VOID, "write" + step.word, Type.getType(step.type)));
        continue;
      }
      getField(step);
      code.storeLocal(value);
      loadSlotAndStream(index);
      code.loadLocal(value);
      Label noBody = open(method(CODEC, "open", ENCODER, OBJECT), codec);
      code.loadLocal(value);
      code.invokeVirtual(CODEC, method(VOID, "write", ENCODER, OBJECT));
      code.mark(noBody);
    }
    nest(ENCODER, "leave");
    end();
  }

  private void compileRead() {
    begin(ACC_PUBLIC, method(OBJECT, "read", DECODER));
    int object = code.newLocal(OBJECT);
    int codec = code.newLocal(CODEC);
    code.loadArg(0);
    instantiate();
    code.invokeVirtual(DECODER, method(OBJECT, "made", OBJECT));
    code.storeLocal(object);
    nest(DECODER, "enter");
    for (int index = 0; index < steps.size(); index++) {
      FieldStep step = steps.get(index);
      Type type = Type.getType(step.type);
      code.getStatic(SELF, "UNSAFE", UNSAFE);
      code.loadLocal(object);
      code.push(step.offset);
      if (step.isSlot()) {
        readSlot(index, codec);
      } else {
        code.loadArg(0);
        code.invokeVirtual(DECODER, method(type, "read" + step.word));
      }
      code.invokeVirtual(UNSAFE, method(VOID, "put" + access(step), OBJECT, Type.LONG_TYPE, type));
    }
    nest(DECODER, "leave");
    code.loadLocal(object);
    end();
  }

  private void instantiate() {
    Label construct = code.newLabel();
    Label done = code.newLabel();
    loadInstantiator();
    code.getField(INSTANTIATOR, "onlyAllocates", Type.BOOLEAN_TYPE);
    code.ifZCmp(GeneratorAdapter.EQ, construct);
    code.getStatic(SELF, "UNSAFE", UNSAFE);
    code.loadThis();
    code.getField(SELF, "type", CLASS);
    code.invokeVirtual(UNSAFE, method(OBJECT, "allocateInstance", CLASS));
    code.goTo(done);
    code.mark(construct);
    loadInstantiator();
    code.invokeVirtual(INSTANTIATOR, method(OBJECT, "make"));
    code.mark(done);
  }

  private void readSlot(int index, int codec) {
    Label done = code.newLabel();
    loadSlotAndStream(index);
    Label noBody = open(method(CODEC, "open", DECODER), codec);
    code.invokeVirtual(CODEC, method(OBJECT, "read", DECODER));
    code.goTo(done);
    code.mark(noBody);
    code.loadArg(0);
    code.invokeVirtual(DECODER, method(OBJECT, "takeReferent"));
    code.mark(done);
  }

  private void compileSkip() {
    begin(ACC_PUBLIC, method(VOID, "skip", DECODER));
    int codec = code.newLocal(CODEC);
    nest(DECODER, "enter");
    for (int index = 0; index < steps.size(); index++) {
      FieldStep step = steps.get(index);
      if (step.isSlot()) {
        loadSlotAndStream(index);
        Label noBody = open(method(CODEC, "open", DECODER), codec);
        code.invokeVirtual(CODEC, method(VOID, "skip", DECODER));
        code.mark(noBody);
      } else if (step.type.isPrimitive()) {
        Type type = Type.getType(step.type);
        code.loadArg(0);
        code.invokeVirtual(DECODER, method(type, "read" + step.word));
        code.visitInsn(type.getSize() == 2 ? POP2 : POP);
      } else {
        code.loadArg(0);
        code.invokeVirtual(DECODER, method(VOID, "skip" + step.word));
      }
    }
    nest(DECODER, "leave");
    end();
  }

  /** Opens a slot. If a body follows, leaves its codec and the stream on the stack. */
  private Label open(Method open, int codec) {
    Label noBody = code.newLabel();
    code.invokeVirtual(SLOT, open);
    code.storeLocal(codec);
    code.loadLocal(codec);
    code.ifNull(noBody);
    code.loadLocal(codec);
    code.loadArg(0);
    return noBody;
  }

  private void loadSlotAndStream(int index) {
    code.loadThis();
    code.getField(SELF, "slots", Type.getType(Slot[].class));
    code.push(index);
    code.visitInsn(AALOAD);
    code.loadArg(0);
  }

  private void loadInstantiator() {
    code.loadThis();
    code.getField(SELF, "instantiator", INSTANTIATOR);
  }

  private void getField(FieldStep step) {
    code.getStatic(SELF, "UNSAFE", UNSAFE);
    code.loadArg(1);
    code.push(step.offset);
    code.invokeVirtual(
        UNSAFE, method(Type.getType(step.type), "get" + access(step), OBJECT, Type.LONG_TYPE));
  }

  private static String access(FieldStep step) {
    return step.type.isPrimitive() ? step.word : "Object";
  }

  private void nest(Type stream, String name) {
    if (steps.stream().anyMatch(FieldStep::isSlot)) {
      code.loadArg(0);
      code.invokeVirtual(stream, method(VOID, name));
    }
  }

  private void begin(int access, Method method) {
    code = new GeneratorAdapter(access, method, null, null, writer);
  }

  private void end() {
    code.returnValue();
    code.endMethod();
  }

  private static Method method(Type result, String name, Type... parameters) {
    return new Method(name, result, parameters);
  }
}
