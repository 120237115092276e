import scala.collection.{immutable, mutable}

import com.typesafe.config.ConfigFactory
import io.altoo.serialization.kryo.scala.ScalaKryoSerializer

/** Prints pekko.tsv, but for its JSON: what scala-kryo-serialization 1.3, which Pekko's is built on, writes. */
object Pekko {
  object Day extends Enumeration { val Mon, Tue = Value }

  def main(arguments: Array[String]): Unit = {
    val serializer = new ScalaKryoSerializer(ConfigFactory.load(), getClass.getClassLoader)
    val values = Seq[AnyRef](
      List("aa", "bb"), Nil, Vector(1, 2), Vector.empty, Set(1L), Set.empty, Map("aa" -> 1), Map.empty, Map(1 -> 2),
      immutable.TreeMap("aa" -> 1), immutable.TreeSet(2, 1), immutable.BitSet(1, 3), mutable.TreeSet("aa"),
      mutable.HashMap("aa" -> Some(true)), mutable.ArrayBuffer(0.5), immutable.ArraySeq(1, 2), 1 to 2, None, (1, "aa"), (1, 2),
      Right("aa"), List(()), BigDecimal("9.99"), List(Day.Tue, Day.Tue))
    values.foreach(value => println(java.util.HexFormat.of().formatHex(serializer.serialize(value).get)))
  }
}
