"""Phrase-structure trees and what is read off them."""
