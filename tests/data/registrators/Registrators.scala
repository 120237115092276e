package reg.scalas

import scala.collection.JavaConverters._
import scala.collection.mutable
import scala.reflect.{ClassTag, classTag}
import scala.util.{Failure, Success, Try}
import scala.util.control.NonFatal

import com.esotericsoftware.kryo.Kryo
import org.apache.spark.serializer.KryoRegistrator
import reg.Model._

case object Narrow
case class Wide(metres: Int)

object Known {
  val first: Seq[Class[_]] = Seq(classOf[A], Narrow.getClass)
  lazy val second: List[Class[_]] = classOf[B] :: classOf[Array[Wide]] :: Nil
}

class Sequences extends KryoRegistrator {
  private val roots = Array[Class[_]](classOf[C], classOf[Array[C]])

  override def registerClasses(kryo: Kryo): Unit = {
    (Known.first ++ Known.second :+ classOf[A]).distinct.reverse.foreach(kryo.register)
    for ((root, i) <- roots.zipWithIndex if i >= 0) kryo.register(root, 900 + i)
    val buffer = mutable.ArrayBuffer[Class[_]](classOf[D])
    buffer += classOf[E]
    buffer ++= java.util.Arrays.asList[Class[_]](classOf[Label]).asScala
    var id = 500
    for (i <- 0 until buffer.size) { kryo.register(buffer(i), id); id += 2 }
    Map[Class[_], Int](classOf[Wide] -> 600, classOf[Colour] -> 601).foreach { case (c, n) => kryo.register(c, n) }
    Set[Class[_]](classOf[Array[D]], classOf[Array[E]]).foreach(c => kryo.register(c))
    val last = Vector("A", "B").flatMap(n => List(s"[Lreg.Model$$$n;")).map(Class.forName).toArray.foldLeft(700) {
      (next, c) => kryo.register(c, next).getId + 3
    }
    kryo.register(classOf[Parcel], last)
  }
}

trait WithArrays extends KryoRegistrator {
  protected def both[T: ClassTag](kryo: Kryo): Unit = {
    kryo.register(classTag[T].runtimeClass)
    kryo.register(Array.empty[T].getClass)
    kryo.register(implicitly[ClassTag[T]].wrap.wrap.runtimeClass)
  }
}

class Optional extends WithArrays {
  private def find(name: String): Option[Class[_]] =
    try Some(Class.forName(name)) catch { case NonFatal(_) => None }

  private def all(kryo: Kryo, classes: List[Class[_]]): Unit = classes match {
    case head :: tail => kryo.register(head); all(kryo, tail)
    case Nil =>
  }

  override def registerClasses(kryo: Kryo): Unit = {
    both[Wide](kryo)
    Seq("no.Such", "reg.Model$A").foreach { name =>
      Try(Class.forName(name)) match {
        case Success(found) => kryo.register(found)
        case Failure(_) => kryo.register(classOf[B])
      }
    }
    all(kryo, List("reg.Model$C", "no.Other", "scala.collection.mutable.WrappedArray$ofRef").flatMap(find(_)))
    kryo.register(Try[Class[_]](Class.forName("no.Such")).toOption.getOrElse(classOf[D]))
    Seq[AnyRef](None, Nil, Some(1), List(1), Map.empty, Map(1 -> 2), Set(), Set(1, 2), mutable.ListBuffer(1))
      .zipWithIndex.foreach { case (value, i) => kryo.register(value.getClass, 400 + i) }
  }
}

object Gauge extends Enumeration { val Metre = Value }

class Library extends KryoRegistrator with org.apache.spark.internal.Logging {
  private val names = """reg.Model$C
    |no.Such
    |reg.Model$A""".stripMargin.split("\n").map(_.trim).filter(_.nonEmpty)

  override def registerClasses(kryo: Kryo): Unit = {
    logInfo(s"registering with $kryo")
    val found = names.toSeq.map(n => Try[Class[_]](Class.forName(n))).collect { case Success(c) => c }.sortBy(_.getName)
    logDebug(found.mkString(","))
    found.indices.foreach(i => kryo.register(found(i), 400 + i))
    Try(kryo.register(Class.forName("no.Other"))).recover { case _: ClassNotFoundException => kryo.register(classOf[B]) }
    if (sys.props.getOrElse("reg.audit", "false").toBoolean) kryo.register(classOf[D])
    val more = List.newBuilder[Class[_]]
    val values = Seq[AnyRef]("aa", Gauge.Metre, classTag[A], Array.ofDim[A](0, 0))
    values.foreach(value => more += value.getClass)
    more.result().drop(1).take(3).zip(500 to 510).foreach(pair => kryo.register(pair._1, pair._2))
  }
}
