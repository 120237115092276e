case class Visit(user: Long, page: String, times: List[Int])
val pages = sc.broadcast(Vector.tabulate(90)("/p/" + _))
val visits = sc.parallelize(0 until 60000, 4).map(n => (n % 500L, Visit(n % 500L, pages.value(n % 90), List(n % 7, n % 11)))).cache()
println("result: " + visits.groupByKey(3).map(_._2.map(_.times.sum).sum).sum().toLong)
