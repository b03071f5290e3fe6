// Compiled and run once, so that the classes which kotlinc and solutions commonly load are in the archives.
@file:JvmName("Rehearsal")

package umpire

import java.io.*
import java.util.*
import kotlin.math.*

private const val LIMIT: Int = 3
private lateinit var seen: Array<BooleanArray>
private val steps: IntArray by lazy { intArrayOf(1, -1) }

data class Edge(val to: Int, var cost: Long = 0) : Comparable<Edge> {
    override fun compareTo(other: Edge): Int = cost.compareTo(other.cost)
}

enum class Side { LEFT, RIGHT }

class Walker {
    companion object {
        var count: Int = 0
    }

    fun walk(grid: Array<IntArray>): Int {
        fun visit(row: Int) {
            if (row !in grid.indices || seen[row][0]) return
            seen[row][0] = true
            for (step in steps) visit(row + step)
        }
        visit(0)
        for ((index, row) in grid.withIndex()) for (column in row.lastIndex downTo 0 step 2) row[column] += index
        return grid.sumOf { row -> row.count { it > 0 } } + count++
    }
}

fun main(): Unit = with(BufferedReader(InputStreamReader(System.`in`))) {
    val (first, second) = (readlnOrNull() ?: readLine() ?: "1 2").trim().split(" ").map { it.toInt() }
    val scanner = Scanner("3 0.5")
    val tokens = StringTokenizer("a b".replace(Regex("\\s+"), " "))
    seen = Array(LIMIT) { BooleanArray(LIMIT) }
    val edges = PriorityQueue<Edge>(compareBy { it.to })
    val queue = ArrayDeque<Pair<Int, Side>>()
    repeat(scanner.nextInt()) { edges += Edge(it, abs(first - second).toLong()) }
    while (edges.isNotEmpty()) queue.add(edges.poll().to to Side.LEFT)
    val costs = mutableMapOf<Int, MutableList<Double>>()
    for (index in 0 until LIMIT) costs.getOrPut(index) { mutableListOf() }.add(scanner.hashCode() * 0.5)
    val word = when (queue.firstOrNull()?.second) {
        Side.LEFT -> tokens.nextToken()!!
        else -> try { "${max(first, second)}" } catch (error: Exception) { "" }
    }
    kotlin.collections.ArrayDeque(setOf(1, 2)).sortedByDescending { it }.toIntArray().forEach(::println)
    System.out.bufferedWriter().use { writer ->
        writer.write(buildString { append(word).appendLine(Walker().walk(Array(LIMIT) { IntArray(LIMIT) })) })
        writer.write(costs.values.asSequence().flatten().joinToString(" ") { "%.9f".format(it) })
    }
}
