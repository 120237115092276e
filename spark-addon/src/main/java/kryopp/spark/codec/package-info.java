/**
 * Kryo's format through code that is generated for each class. It is not for applications to call.
 *
 * <p>A job's Kryo stays the authority on ids, serializers and fields. A record is either wholly
 * made of classes whose serializers are mirrored here, or Kryo itself writes or reads all of it. So
 * a job's own serializers never meet a half-written record or a reference table that is not Kryo's.
 */
package kryopp.spark.codec;
