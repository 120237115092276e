/** The executor's side of C++ workers. Nothing here is for use outside the add-on. */
package kryopp.spark.internal;
