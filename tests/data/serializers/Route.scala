package ser

import com.esotericsoftware.kryo.{Kryo, Serializer}
import com.esotericsoftware.kryo.io.{Input, Output}
import scala.collection.mutable

case class Route(stops: Seq[String], minutes: Array[Long], fares: Map[String, Int], spans: Vector[(Int, Long)],
                 notes: mutable.Map[String, String], last: Option[String])

/** Each of its loops is of another kind. */
class RouteSerializer extends Serializer[Route] {
  override def write(kryo: Kryo, out: Output, route: Route): Unit = {
    out.writeByte(route.stops.size)
    route.stops.foreach(out.writeString(_: String))
    route.minutes.foreach(out.writeVarLong(_, true))
    route.fares.toSeq.sorted.foreach { case (zone, fare) => out.writeString(zone); out.writeInt(fare) }
    out.writeString(null: String)
    out.writeInt(route.spans.size, true)
    route.spans.foreach { case (from, length) => out.writeInt(from, true); out.writeLong(length) }
    out.writeByte(route.notes.size)
    route.notes.foreach { case (key, note) => out.writeString(key); out.writeString(note) }
    out.writeString(route.last.orNull: String)
  }

  override def read(kryo: Kryo, in: Input, of: Class[Route]): Route = {
    val stops = Seq.fill(in.readByte())(in.readString())
    val minutes = Array.tabulate(stops.size)(_ => in.readVarLong(true))
    var fares = Map.empty[String, Int]
    var zone = in.readString()
    while (zone != null) {
      fares = fares.updated(zone, in.readInt())
      zone = in.readString()
    }
    val spans = Vector.newBuilder[(Int, Long)]
    for (_ <- 0 until in.readInt(true)) spans += ((in.readInt(true), in.readLong()))
    val notes = mutable.Map[String, String]()
    (1 to in.readByte()).foreach(_ => notes(in.readString()) = in.readString())
    Route(stops, minutes, fares, spans.result(), notes, Option(in.readString()))
  }
}

object Routes {
  def newKryo(): Kryo = {
    val kryo = new Kryo()
    kryo.register(classOf[Route], new RouteSerializer)
    kryo
  }

  def main(arguments: Array[String]): Unit = {
    val route = Route(Seq("Aue", "Bonn"), Array(4, 700), Map("in" -> 2, "out" -> 3), Vector((1, 9L)), mutable.Map("k" -> "v"), Some("end"))
    Cases.print("route", java.util.Collections.singletonList(route), () => newKryo())
  }
}
